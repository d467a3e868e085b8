<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="6600002">
 <general>
  <client_version>25.5.1.4</client_version>
  <mode>real</mode>
  <gametype>Omaha Hi-Lo PL $0.50/$1</gametype>
  <tablename>Rowan, 990002</tablename>
  <tablecurrency>USD</tablecurrency>
  <gamecount>1</gamecount>
  <startdate>2025-07-01 18:05:00</startdate>
  <currency>USD</currency>
  <nickname>Hero</nickname>
  <tablesize>6</tablesize>
 </general>
 <game gamecode="7000000005">
  <general>
   <startdate>2025-07-01 18:05:00</startdate>
   <players>
    <player seat="1" name="Amber" chips="$105" dealer="0" win="$0" bet="$0.50" muck="1"/>
    <player seat="2" name="Hero" chips="$100" dealer="0" win="$7.85" bet="$8" muck="0"/>
    <player seat="3" name="Cobalt" chips="$100" dealer="1" win="$7.85" bet="$8" muck="0"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Amber" type="1" sum="$0.50"/>
   <action no="2" player="Hero" type="2" sum="$1"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Amber">X X X X</cards>
   <cards type="Pocket" player="Hero">CA D2 S9 DJ</cards>
   <cards type="Pocket" player="Cobalt">SK CK D10 H9</cards>
   <action no="3" player="Cobalt" type="23" sum="$3"/>
   <action no="4" player="Amber" type="0" sum="$0"/>
   <action no="5" player="Hero" type="3" sum="$2"/>
  </round>
  <round no="2">
   <cards type="Flop">HK C7 S4</cards>
   <action no="6" player="Hero" type="4" sum="$0"/>
   <action no="7" player="Cobalt" type="5" sum="$5"/>
   <action no="8" player="Hero" type="3" sum="$5"/>
  </round>
  <round no="3">
   <cards type="Turn">D8</cards>
   <action no="9" player="Hero" type="4" sum="$0"/>
   <action no="10" player="Cobalt" type="4" sum="$0"/>
  </round>
  <round no="4">
   <cards type="River">CQ</cards>
   <action no="11" player="Hero" type="4" sum="$0"/>
   <action no="12" player="Cobalt" type="4" sum="$0"/>
  </round>
 </game>
</session>
