<?xml version="1.0" encoding="utf-8"?>
<unitFile>
  <meta>
    <type>unit file</type>
    <encoding_version>1.0</encoding_version>
    <file_version>1.0</file_version>
    <description>Comet</description>
    <author>tuxarena</author>
  </meta>
  <properties>
    <name>Comet</name>
    <description>Quick and brittle. First to the credits.</description>
    <speed>6</speed>
    <maxSize>2</maxSize>
  </properties>
  <weapons>
    <weapon name="Graze" type="hit" range="1" power="2" minSize="0" healthCost="0"
            description="Strikes in passing."/>
  </weapons>
  <visuals>
    <picture>units/pics/comet.png</picture>
  </visuals>
</unitFile>
