<?xml version="1.0" encoding="utf-8"?>
<startupScript version="1.0">
  <map src="maps/skirmish.map"/>
  <player id="0" type="local" teamColour="0x3FA9F5">
    <unit src="units/axe.xml" x="2" y="3"/>
    <unit src="units/quill.xml" x="2" y="4"/>
    <unit src="units/patch.xml" x="2" y="6"/>
    <unit src="units/bulwark.xml" x="2" y="7"/>
  </player>
  <player id="1" type="AI" teamColour="0xF2594B">
    <unit src="units/bulwark.xml" x="12" y="3"/>
    <unit src="units/patch.xml" x="12" y="4"/>
    <unit src="units/quill.xml" x="12" y="6"/>
    <unit src="units/axe.xml" x="12" y="7"/>
  </player>
</startupScript>
