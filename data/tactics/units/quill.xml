<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Quill</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Quill</name>
    <description>Pricks from a safe distance.</description>
    <speed>3</speed>
    <maxSize>3</maxSize>
  </properties>
  <weapons>
    <weapon name="Barb" type="hit" range="3" power="1" minSize="0" healthCost="0"
            description="Light, and far."/>
    <weapon name="Volley" type="hit" range="2" power="3" minSize="3" healthCost="1"
            description="Throws a part of itself."/>
  </weapons>
  <visuals>
    <picture>units/pics/quill.png</picture>
  </visuals>
</unitFile>
