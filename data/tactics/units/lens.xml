<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Lens</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Lens</name>
    <description>Decides who can reach whom.</description>
    <speed>3</speed>
    <maxSize>3</maxSize>
  </properties>
  <weapons>
    <weapon name="Scorch" type="hit" range="2" power="1" minSize="0" healthCost="0"
            description="A spot of light."/>
    <weapon name="Focus" type="addRange" range="1" power="1" minSize="3" healthCost="2"
            description="Lengthens every weapon of a friend."/>
    <weapon name="Dazzle" type="decreaseRange" range="4" power="2" minSize="0" healthCost="0"
            description="Shortens every weapon of an enemy."/>
  </weapons>
  <visuals>
    <picture>units/pics/lens.png</picture>
  </visuals>
</unitFile>
