<root><general>
<client_version>22.9.1.11</client_version>
<mode>real</mode>
<gametype>Holdem NL 0,05€/0,10€</gametype>
<tablename>Elm, 5550056</tablename>
<tablecurrency>EUR</tablecurrency>
<startdate>2022-11-02 20:00:00</startdate>
<currency>EUR</currency>
<nickname>Hero</nickname>
<tablesize>6</tablesize>
</general><game gamecode="5550057">
<general>
<startdate>2022-11-02 20:00:00</startdate>
<players>
<player seat="1" name="Ann" chips="10€" dealer="1" win="0€" bet="0,05€"/>
<player seat="3" name="Hero" chips="10€" dealer="0" win="0,15€" bet="0,10€"/>
</players>
</general>
<round no="0">
<action player="Ann" sum="0,05€" no="1" type="1"/>
<action player="Hero" sum="0,10€" no="2" type="2"/>
</round>
<round no="1">
<cards type="Pocket" player="Ann">X X</cards>
<cards type="Pocket" player="Hero">C7 D2</cards>
<action player="Ann" sum="0€" no="3" type="0"/>
</round>
</game></root>
