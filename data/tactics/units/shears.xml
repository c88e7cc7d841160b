<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Shears</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Shears</name>
    <description>What it cuts does not grow back.</description>
    <speed>3</speed>
    <maxSize>4</maxSize>
  </properties>
  <weapons>
    <weapon name="Snip" type="hit" range="1" power="2" minSize="0" healthCost="0"
            description="A clean cut."/>
    <weapon name="Prune" type="decreaseSize" range="2" power="2" minSize="2" healthCost="0"
            description="Lowers an enemy's greatest size."/>
  </weapons>
  <visuals>
    <picture>units/pics/shears.png</picture>
  </visuals>
</unitFile>
