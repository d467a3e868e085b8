<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="6600003">
 <general>
  <client_version>25.5.1.4</client_version>
  <mode>real</mode>
  <gametype>Holdem L $1/$2</gametype>
  <tablename>Alder, 990003</tablename>
  <tablecurrency>USD</tablecurrency>
  <gamecount>1</gamecount>
  <startdate>2025-07-01 18:06:00</startdate>
  <currency>USD</currency>
  <nickname>Hero</nickname>
  <tablesize>2</tablesize>
 </general>
 <game gamecode="7000000006">
  <general>
   <startdate>2025-07-01 18:06:00</startdate>
   <players>
    <player seat="1" name="Amber" chips="$106" dealer="0" win="$5.75" bet="$5" muck="1"/>
    <player seat="2" name="Hero" chips="$40" dealer="1" win="$0" bet="$3" muck="1"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Hero" type="1" sum="$0.50"/>
   <action no="2" player="Amber" type="2" sum="$1"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Amber">X X</cards>
   <cards type="Pocket" player="Hero">C9 C8</cards>
   <action no="3" player="Hero" type="23" sum="$2"/>
   <action no="4" player="Amber" type="3" sum="$1"/>
  </round>
  <round no="2">
   <cards type="Flop">SA D5 H4</cards>
   <action no="5" player="Amber" type="4" sum="$0"/>
   <action no="6" player="Hero" type="5" sum="$1"/>
   <action no="7" player="Amber" type="3" sum="$1"/>
  </round>
  <round no="3">
   <cards type="Turn">SJ</cards>
   <action no="8" player="Amber" type="5" sum="$2"/>
   <action no="9" player="Hero" type="0" sum="$0"/>
  </round>
 </game>
</session>
