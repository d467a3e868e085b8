<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="6600001">
 <general>
  <client_version>25.5.1.4</client_version>
  <mode>real</mode>
  <gametype>Holdem NL $0.50/$1</gametype>
  <tablename>Larch, 990001</tablename>
  <tablecurrency>USD</tablecurrency>
  <gamecount>4</gamecount>
  <startdate>2025-07-01 18:01:00</startdate>
  <currency>USD</currency>
  <nickname>Hero</nickname>
  <tablesize>6</tablesize>
 </general>
 <game gamecode="7000000001">
  <general>
   <startdate>2025-07-01 18:01:00</startdate>
   <players>
    <player seat="1" name="Amber" chips="$101" dealer="0" win="$0" bet="$0.50" muck="1"/>
    <player seat="2" name="Basalt" chips="$100" dealer="0" win="$1" bet="$1" muck="1"/>
    <player seat="3" name="Cobalt" chips="$100" dealer="0" win="$0" bet="$0" muck="1"/>
    <player seat="4" name="Hero" chips="$100" dealer="0" win="$0" bet="$0" muck="1"/>
    <player seat="5" name="Ember" chips="$100" dealer="0" win="$0" bet="$0" muck="1"/>
    <player seat="6" name="Flint" chips="$100" dealer="1" win="$0" bet="$0" muck="1"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Amber" type="1" sum="$0.50"/>
   <action no="2" player="Basalt" type="2" sum="$1"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Amber">X X</cards>
   <cards type="Pocket" player="Basalt">X X</cards>
   <cards type="Pocket" player="Cobalt">X X</cards>
   <cards type="Pocket" player="Hero">C7 D2</cards>
   <cards type="Pocket" player="Ember">X X</cards>
   <cards type="Pocket" player="Flint">X X</cards>
   <action no="3" player="Cobalt" type="0" sum="$0"/>
   <action no="4" player="Hero" type="0" sum="$0"/>
   <action no="5" player="Ember" type="0" sum="$0"/>
   <action no="6" player="Flint" type="0" sum="$0"/>
   <action no="7" player="Amber" type="0" sum="$0"/>
  </round>
 </game>
 <game gamecode="7000000002">
  <general>
   <startdate>2025-07-01 18:02:00</startdate>
   <players>
    <player seat="1" name="Amber" chips="$102" dealer="0" win="$0" bet="$0.50" muck="1"/>
    <player seat="2" name="Basalt" chips="$100" dealer="0" win="$0" bet="$19" muck="1"/>
    <player seat="3" name="Cobalt" chips="$100" dealer="0" win="$0" bet="$1" muck="1"/>
    <player seat="4" name="Hero" chips="$100" dealer="0" win="$37.55" bet="$44" muck="1"/>
    <player seat="5" name="Ember" chips="$100" dealer="0" win="$0" bet="$0" muck="1"/>
    <player seat="6" name="Flint" chips="$100" dealer="1" win="$0" bet="$0" muck="1"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Amber" type="1" sum="$0.50"/>
   <action no="2" player="Basalt" type="2" sum="$1"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Amber">X X</cards>
   <cards type="Pocket" player="Basalt">X X</cards>
   <cards type="Pocket" player="Cobalt">X X</cards>
   <cards type="Pocket" player="Hero">HA HK</cards>
   <cards type="Pocket" player="Ember">X X</cards>
   <cards type="Pocket" player="Flint">X X</cards>
   <action no="3" player="Cobalt" type="3" sum="$1"/>
   <action no="4" player="Hero" type="23" sum="$4"/>
   <action no="5" player="Ember" type="0" sum="$0"/>
   <action no="6" player="Flint" type="0" sum="$0"/>
   <action no="7" player="Amber" type="0" sum="$0"/>
   <action no="8" player="Basalt" type="3" sum="$3"/>
   <action no="9" player="Cobalt" type="0" sum="$0"/>
  </round>
  <round no="2">
   <cards type="Flop">DK S7 C2</cards>
   <action no="10" player="Basalt" type="4" sum="$0"/>
   <action no="11" player="Hero" type="5" sum="$5"/>
   <action no="12" player="Basalt" type="23" sum="$15"/>
   <action no="13" player="Hero" type="23" sum="$40"/>
   <action no="14" player="Basalt" type="0" sum="$0"/>
  </round>
 </game>
 <game gamecode="7000000003">
  <general>
   <startdate>2025-07-01 18:03:00</startdate>
   <players>
    <player seat="1" name="Amber" chips="$103" dealer="0" win="$0" bet="$0.50" muck="1"/>
    <player seat="2" name="Basalt" chips="$100" dealer="0" win="$0" bet="$1" muck="1"/>
    <player seat="3" name="Cobalt" chips="$100" dealer="0" win="$0" bet="$0" muck="1"/>
    <player seat="4" name="Hero" chips="$100" dealer="0" win="$33.75" bet="$17" muck="0"/>
    <player seat="5" name="Ember" chips="$100" dealer="0" win="$0" bet="$0" muck="1"/>
    <player seat="6" name="Flint" chips="$100" dealer="1" win="$0" bet="$17" muck="1"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Amber" type="1" sum="$0.50"/>
   <action no="2" player="Basalt" type="2" sum="$1"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Amber">X X</cards>
   <cards type="Pocket" player="Basalt">X X</cards>
   <cards type="Pocket" player="Cobalt">X X</cards>
   <cards type="Pocket" player="Hero">SQ DQ</cards>
   <cards type="Pocket" player="Ember">X X</cards>
   <cards type="Pocket" player="Flint">C10 CJ</cards>
   <action no="3" player="Cobalt" type="0" sum="$0"/>
   <action no="4" player="Hero" type="23" sum="$3"/>
   <action no="5" player="Ember" type="0" sum="$0"/>
   <action no="6" player="Flint" type="3" sum="$3"/>
   <action no="7" player="Amber" type="0" sum="$0"/>
   <action no="8" player="Basalt" type="0" sum="$0"/>
  </round>
  <round no="2">
   <cards type="Flop">H10 C6 D3</cards>
   <action no="9" player="Hero" type="5" sum="$4"/>
   <action no="10" player="Flint" type="3" sum="$4"/>
  </round>
  <round no="3">
   <cards type="Turn">S2</cards>
   <action no="11" player="Hero" type="4" sum="$0"/>
   <action no="12" player="Flint" type="4" sum="$0"/>
  </round>
  <round no="4">
   <cards type="River">H8</cards>
   <action no="13" player="Hero" type="5" sum="$10"/>
   <action no="14" player="Flint" type="3" sum="$10"/>
  </round>
 </game>
 <game gamecode="7000000004">
  <general>
   <startdate>2025-07-01 18:04:00</startdate>
   <players>
    <player seat="1" name="Amber" chips="$104" dealer="0" win="$0" bet="$0.50" muck="1"/>
    <player seat="2" name="Basalt" chips="$100" dealer="0" win="$0" bet="$1" muck="1"/>
    <player seat="3" name="Cobalt" chips="$20" dealer="0" win="$59.50" bet="$20" muck="0"/>
    <player seat="4" name="Hero" chips="$120" dealer="0" win="$79" bet="$120" muck="0"/>
    <player seat="5" name="Ember" chips="$60" dealer="0" win="$0" bet="$60" muck="0"/>
    <player seat="6" name="Flint" chips="$100" dealer="1" win="$0" bet="$0" muck="1"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Amber" type="1" sum="$0.50"/>
   <action no="2" player="Basalt" type="2" sum="$1"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Amber">X X</cards>
   <cards type="Pocket" player="Basalt">X X</cards>
   <cards type="Pocket" player="Cobalt">CA DA</cards>
   <cards type="Pocket" player="Hero">SK DK</cards>
   <cards type="Pocket" player="Ember">SQ HQ</cards>
   <cards type="Pocket" player="Flint">X X</cards>
   <action no="3" player="Cobalt" type="23" sum="$20"/>
   <action no="4" player="Hero" type="23" sum="$120"/>
   <action no="5" player="Ember" type="7" sum="$60"/>
   <action no="6" player="Flint" type="0" sum="$0"/>
   <action no="7" player="Amber" type="0" sum="$0"/>
   <action no="8" player="Basalt" type="0" sum="$0"/>
  </round>
  <round no="2">
   <cards type="Flop">C2 D7 HJ</cards>
  </round>
  <round no="3">
   <cards type="Turn">C4</cards>
  </round>
  <round no="4">
   <cards type="River">S9</cards>
  </round>
 </game>
</session>
