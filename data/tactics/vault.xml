<?xml version="1.0" encoding="utf-8"?>
<startupScript version="1.0">
  <map src="maps/vault.map"/>
  <player id="0" type="local" teamColour="0x3FA9F5"/>
  <player id="1" type="AI" teamColour="0xF2594B">
    <unit src="units/axe.xml" x="8" y="3"/>
    <unit src="units/mortar.xml" x="8" y="4"/>
    <unit src="units/quill.xml" x="6" y="6"/>
    <unit src="units/quill.xml" x="10" y="6"/>
  </player>
</startupScript>
