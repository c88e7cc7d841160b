<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Dynamo</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Dynamo</name>
    <description>Gives up its own sectors to hurry its friends.</description>
    <speed>3</speed>
    <maxSize>4</maxSize>
  </properties>
  <weapons>
    <weapon name="Jolt" type="hit" range="2" power="1" minSize="0" healthCost="0"
            description="A small shock."/>
    <weapon name="Charge" type="boost" range="2" power="2" minSize="2" healthCost="1"
            description="Speeds a friend up for good."/>
  </weapons>
  <visuals>
    <picture>units/pics/dynamo.png</picture>
  </visuals>
</unitFile>
