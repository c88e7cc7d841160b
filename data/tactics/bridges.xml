<?xml version="1.0" encoding="utf-8"?>
<startupScript version="1.0">
  <map src="maps/bridges.map"/>
  <player id="0" type="local" teamColour="0x3FA9F5"/>
  <player id="1" type="local" teamColour="0xF2594B"/>
</startupScript>
