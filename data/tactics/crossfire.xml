<?xml version="1.0" encoding="utf-8"?>
<startupScript version="1.0">
  <map src="maps/crossfire.map"/>
  <player id="0" type="local" teamColour="0x3FA9F5">
    <unit src="units/axe.xml" x="2" y="1"/>
    <unit src="units/comet.xml" x="1" y="2"/>
    <unit src="units/quill.xml" x="2" y="2"/>
  </player>
  <player id="1" type="local" teamColour="0xF2594B">
    <unit src="units/axe.xml" x="14" y="1"/>
    <unit src="units/comet.xml" x="14" y="2"/>
    <unit src="units/quill.xml" x="15" y="2"/>
  </player>
  <player id="2" type="local" teamColour="0x5FD068">
    <unit src="units/comet.xml" x="14" y="12"/>
    <unit src="units/quill.xml" x="15" y="12"/>
    <unit src="units/axe.xml" x="14" y="13"/>
  </player>
  <player id="3" type="local" teamColour="0xF5B83D">
    <unit src="units/quill.xml" x="1" y="12"/>
    <unit src="units/comet.xml" x="2" y="12"/>
    <unit src="units/axe.xml" x="2" y="13"/>
  </player>
</startupScript>
