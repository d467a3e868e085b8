<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="6600004">
 <general>
  <client_version>25.5.1.4</client_version>
  <mode>real</mode>
  <gametype>Holdem NL</gametype>
  <tablename>Evening Six, 990004</tablename>
  <tournamentcurrency>USD</tournamentcurrency>
  <gamecount>2</gamecount>
  <startdate>2025-07-01 19:01:00</startdate>
  <currency>USD</currency>
  <nickname>Hero</nickname>
  <tablesize>6</tablesize>
  <tournamentcode>8800001</tournamentcode>
  <tournamentname>Evening Six</tournamentname>
  <place>N/A</place>
  <buyin>$10 + $1</buyin>
  <totalbuyin>$11</totalbuyin>
  <win>N/A</win>
 </general>
 <game gamecode="7000000007">
  <general>
   <startdate>2025-07-01 19:01:00</startdate>
   <smallblind>100</smallblind>
   <bigblind>200</bigblind>
   <ante>25</ante>
   <players>
    <player seat="1" name="Amber" chips="3,070" dealer="0" win="0" bet="125" muck="1"/>
    <player seat="2" name="Basalt" chips="5,000" dealer="0" win="0" bet="225" muck="1"/>
    <player seat="3" name="Cobalt" chips="2,000" dealer="0" win="0" bet="25" muck="1"/>
    <player seat="4" name="Hero" chips="4,000" dealer="1" win="600" bet="525" muck="1"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Amber" type="15" sum="25"/>
   <action no="2" player="Basalt" type="15" sum="25"/>
   <action no="3" player="Cobalt" type="15" sum="25"/>
   <action no="4" player="Hero" type="15" sum="25"/>
   <action no="5" player="Amber" type="1" sum="100"/>
   <action no="6" player="Basalt" type="2" sum="200"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Amber">X X</cards>
   <cards type="Pocket" player="Basalt">X X</cards>
   <cards type="Pocket" player="Cobalt">X X</cards>
   <cards type="Pocket" player="Hero">SA D9</cards>
   <action no="7" player="Cobalt" type="0" sum="0"/>
   <action no="8" player="Hero" type="23" sum="500"/>
   <action no="9" player="Amber" type="0" sum="0"/>
   <action no="10" player="Basalt" type="0" sum="0"/>
  </round>
 </game>
 <game gamecode="7000000008">
  <general>
   <startdate>2025-07-01 19:20:00</startdate>
   <smallblind>100</smallblind>
   <bigblind>200</bigblind>
   <ante>25</ante>
   <players>
    <player seat="1" name="Amber" chips="3,080" dealer="0" win="620" bet="625" muck="0"/>
    <player seat="2" name="Basalt" chips="8,000" dealer="1" win="0" bet="25" muck="1"/>
    <player seat="3" name="Cobalt" chips="2,845" dealer="0" win="0" bet="225" muck="1"/>
    <player seat="4" name="Hero" chips="145" dealer="0" win="0" bet="145" muck="0"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Amber" type="15" sum="25"/>
   <action no="2" player="Basalt" type="15" sum="25"/>
   <action no="3" player="Cobalt" type="15" sum="25"/>
   <action no="4" player="Hero" type="15" sum="25"/>
   <action no="5" player="Cobalt" type="1" sum="100"/>
   <action no="6" player="Hero" type="2" sum="120"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Amber">HA HJ</cards>
   <cards type="Pocket" player="Basalt">X X</cards>
   <cards type="Pocket" player="Cobalt">X X</cards>
   <cards type="Pocket" player="Hero">D8 S5</cards>
   <action no="7" player="Amber" type="3" sum="200"/>
   <action no="8" player="Basalt" type="0" sum="0"/>
   <action no="9" player="Cobalt" type="3" sum="100"/>
  </round>
  <round no="2">
   <cards type="Flop">DA C10 H3</cards>
   <action no="10" player="Cobalt" type="4" sum="0"/>
   <action no="11" player="Amber" type="5" sum="400"/>
   <action no="12" player="Cobalt" type="0" sum="0"/>
  </round>
  <round no="3">
   <cards type="Turn">S6</cards>
  </round>
  <round no="4">
   <cards type="River">CK</cards>
  </round>
 </game>
</session>
