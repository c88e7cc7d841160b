<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Glue</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Glue</name>
    <description>Pins an enemy down for the others.</description>
    <speed>3</speed>
    <maxSize>4</maxSize>
  </properties>
  <weapons>
    <weapon name="Flick" type="hit" range="2" power="1" minSize="0" healthCost="0"
            description="A hot drop."/>
    <weapon name="Gum up" type="slow" range="3" power="2" minSize="0" healthCost="0"
            description="Slows an enemy for good."/>
  </weapons>
  <visuals>
    <picture>units/pics/glue.png</picture>
  </visuals>
</unitFile>
