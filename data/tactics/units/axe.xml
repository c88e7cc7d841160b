<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Axe</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Axe</name>
    <description>A plain fighter that hits harder at full size.</description>
    <speed>3</speed>
    <maxSize>4</maxSize>
  </properties>
  <weapons>
    <weapon name="Chop" type="hit" range="1" power="2" minSize="0" healthCost="0"
            description="A short, sure blow."/>
    <weapon name="Cleave" type="hit" range="1" power="3" minSize="4" healthCost="0"
            description="Needs all its weight behind it."/>
  </weapons>
  <visuals>
    <picture>units/pics/axe.png</picture>
  </visuals>
</unitFile>
