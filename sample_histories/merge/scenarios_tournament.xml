<description type="Holdem Tournament" stakes="No Limit Level 5 Ante 25, Blinds 100/200" version="2.1" />
<game id="77000004-7" starttime="20250701140100" numholecards="2" gametype="23" seats="6" realmoney="true" data="20250701|Evening Six (8800001-1)|8800001-1|77000004-7|true" buyIn="10.00" bounty="0.00" version="2.1" >
    <players dealer="4" >
        <player seat="1" nickname="Amber" balance="3070.00" dealtin="true" />
        <player seat="2" nickname="Basalt" balance="5000.00" dealtin="true" />
        <player seat="3" nickname="Cobalt" balance="2000.00" dealtin="true" />
        <player seat="4" nickname="Hero" balance="4000.00" dealtin="true" />
    </players>
    <round id="BLINDS" sequence="1" >
        <event sequence="1" type="ANTE" player="1" amount="25.00" />
        <event sequence="2" type="ANTE" player="2" amount="25.00" />
        <event sequence="3" type="ANTE" player="3" amount="25.00" />
        <event sequence="4" type="ANTE" player="4" amount="25.00" />
        <event sequence="5" type="SMALL_BLIND" player="1" amount="100.00" />
        <event sequence="6" type="BIG_BLIND" player="2" amount="200.00" />
    </round>
    <round id="PREFLOP" sequence="2" >
        <event sequence="7" type="FOLD" player="3" />
        <event sequence="8" type="RAISE" player="4" amount="500.00" />
        <event sequence="9" type="FOLD" player="1" />
        <event sequence="10" type="FOLD" player="2" />
        <cards type="HOLE" cards="As,9d" player="4" />
    </round>
    <round id="END_OF_FOLDED_GAME" sequence="3" >
        <winner amount="600.00" uncalled="false" potnumber="1" player="4" pottype="n" />
        <winner amount="300.00" uncalled="true" potnumber="2" player="4" pottype="n" />
    </round>
    <round id="END_OF_GAME" sequence="4" >
    </round>
</game>
<game id="77000004-8" starttime="20250701142000" numholecards="2" gametype="23" seats="6" realmoney="true" data="20250701|Evening Six (8800001-1)|8800001-1|77000004-8|true" buyIn="10.00" bounty="0.00" version="2.1" >
    <players dealer="2" >
        <player seat="1" nickname="Amber" balance="3080.00" dealtin="true" />
        <player seat="2" nickname="Basalt" balance="8000.00" dealtin="true" />
        <player seat="3" nickname="Cobalt" balance="2845.00" dealtin="true" />
        <player seat="4" nickname="Hero" balance="145.00" dealtin="true" />
    </players>
    <round id="BLINDS" sequence="1" >
        <event sequence="1" type="ANTE" player="1" amount="25.00" />
        <event sequence="2" type="ANTE" player="2" amount="25.00" />
        <event sequence="3" type="ANTE" player="3" amount="25.00" />
        <event sequence="4" type="ANTE" player="4" amount="25.00" />
        <event sequence="5" type="SMALL_BLIND" player="3" amount="100.00" />
        <event sequence="6" type="ALL_IN" player="4" amount="120.00" />
    </round>
    <round id="PREFLOP" sequence="2" >
        <event sequence="7" type="CALL" player="1" amount="200.00" />
        <event sequence="8" type="FOLD" player="2" />
        <event sequence="9" type="CALL" player="3" amount="100.00" />
        <cards type="HOLE" cards="8d,5s" player="4" />
    </round>
    <round id="POSTFLOP" sequence="3" >
        <event sequence="10" type="CHECK" player="3" />
        <event sequence="11" type="BET" player="1" amount="400.00" />
        <event sequence="12" type="FOLD" player="3" />
        <cards type="COMMUNITY" cards="Ad,Tc,3h" player="-1" />
    </round>
    <round id="POSTTURN" sequence="4" >
        <cards type="COMMUNITY" cards="Ad,Tc,3h,6s" player="-1" />
    </round>
    <round id="POSTRIVER" sequence="5" >
        <cards type="COMMUNITY" cards="Ad,Tc,3h,6s,Kc" player="-1" />
    </round>
    <round id="SHOWDOWN" sequence="6" >
        <event sequence="13" type="SHOW" player="1" />
        <event sequence="14" type="SHOW" player="4" />
        <cards type="SHOWN" cards="Ah,Jh" player="1" />
        <cards type="SHOWN" cards="8d,5s" player="4" />
    </round>
    <round id="END_OF_GAME" sequence="7" >
        <winner amount="620.00" uncalled="false" potnumber="1" player="1" pottype="n" />
        <winner amount="400.00" uncalled="true" potnumber="2" player="1" pottype="n" />
    </round>
</game>
