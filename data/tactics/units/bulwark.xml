<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Bulwark</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Bulwark</name>
    <description>Slow and long. It blocks a corridor and outlasts the rest.</description>
    <speed>2</speed>
    <maxSize>8</maxSize>
  </properties>
  <weapons>
    <weapon name="Shove" type="hit" range="1" power="2" minSize="0" healthCost="0"
            description="Leans on a neighbour."/>
    <weapon name="Topple" type="hit" range="1" power="5" minSize="6" healthCost="2"
            description="Falls on the enemy, and chips itself."/>
    <weapon name="Stand guard" type="noAction" range="1" power="0" minSize="0" healthCost="0"
            description="Holds its ground."/>
  </weapons>
  <visuals>
    <picture>units/pics/bulwark.png</picture>
  </visuals>
</unitFile>
