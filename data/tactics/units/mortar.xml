<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Mortar</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Mortar</name>
    <description>Hardly moves, and hardly needs to.</description>
    <speed>1</speed>
    <maxSize>3</maxSize>
  </properties>
  <weapons>
    <weapon name="Pebble" type="hit" range="3" power="1" minSize="0" healthCost="0"
            description="Whatever lies about."/>
    <weapon name="Shell" type="hit" range="4" power="2" minSize="3" healthCost="0"
            description="Flies over gaps and units alike."/>
  </weapons>
  <visuals>
    <picture>units/pics/mortar.png</picture>
  </visuals>
</unitFile>
