<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Patch</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Patch</name>
    <description>Keeps the others whole.</description>
    <speed>4</speed>
    <maxSize>4</maxSize>
  </properties>
  <weapons>
    <weapon name="Needle" type="hit" range="1" power="1" minSize="0" healthCost="0"
            description="A last resort."/>
    <weapon name="Mend" type="heal" range="2" power="2" minSize="0" healthCost="0"
            description="Gives a friend new sectors."/>
    <weapon name="Let out" type="addSize" range="2" power="2" minSize="0" healthCost="0"
            description="Lets a friend grow longer."/>
  </weapons>
  <visuals>
    <picture>units/pics/patch.png</picture>
  </visuals>
</unitFile>
