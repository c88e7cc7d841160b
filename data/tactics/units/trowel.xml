<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Trowel</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Trowel</name>
    <description>Builds bridges, and takes them away.</description>
    <speed>4</speed>
    <maxSize>3</maxSize>
  </properties>
  <weapons>
    <weapon name="Jab" type="hit" range="1" power="1" minSize="0" healthCost="0"
            description="With the pointed end."/>
    <weapon name="Pave" type="mapOn" range="2" power="0" minSize="0" healthCost="0"
            description="Turns a gap into a tile."/>
    <weapon name="Dig" type="mapOff" range="3" power="0" minSize="0" healthCost="0"
            description="Turns a bare tile into a gap."/>
  </weapons>
  <visuals>
    <picture>units/pics/trowel.png</picture>
  </visuals>
</unitFile>
