<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Fuse</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Fuse</name>
    <description>Trades itself for something larger.</description>
    <speed>5</speed>
    <maxSize>2</maxSize>
  </properties>
  <weapons>
    <weapon name="Spark" type="hit" range="1" power="1" minSize="0" healthCost="0"
            description="It stings."/>
    <weapon name="Detonate" type="selfDestruct" range="1" power="6" minSize="0" healthCost="0"
            description="Its last word."/>
  </weapons>
  <visuals>
    <picture>units/pics/fuse.png</picture>
  </visuals>
</unitFile>
