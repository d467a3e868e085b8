<description type="Holdem" stakes="No Limit ($0.50/$1)" version="2.1" />
<game id="77000001-1" starttime="20250701130100" numholecards="2" gametype="2" seats="6" realmoney="true" data="20250701|Larch|77000001|77000001-1|false" version="2.1" >
    <players dealer="6" >
        <player seat="1" nickname="Amber" balance="101.00" dealtin="true" />
        <player seat="2" nickname="Basalt" balance="100.00" dealtin="true" />
        <player seat="3" nickname="Cobalt" balance="100.00" dealtin="true" />
        <player seat="4" nickname="Hero" balance="100.00" dealtin="true" />
        <player seat="5" nickname="Ember" balance="100.00" dealtin="true" />
        <player seat="6" nickname="Flint" balance="100.00" dealtin="true" />
    </players>
    <round id="BLINDS" sequence="1" >
        <event sequence="1" type="SMALL_BLIND" player="1" amount="0.50" />
        <event sequence="2" type="BIG_BLIND" player="2" amount="1.00" />
    </round>
    <round id="PREFLOP" sequence="2" >
        <event sequence="3" type="FOLD" player="3" />
        <event sequence="4" type="FOLD" player="4" />
        <event sequence="5" type="FOLD" player="5" />
        <event sequence="6" type="FOLD" player="6" />
        <event sequence="7" type="FOLD" player="1" />
        <cards type="HOLE" cards="7c,2d" player="4" />
    </round>
    <round id="END_OF_FOLDED_GAME" sequence="3" >
        <winner amount="1.00" uncalled="false" potnumber="1" player="2" pottype="n" />
        <winner amount="0.50" uncalled="true" potnumber="2" player="2" pottype="n" />
    </round>
    <round id="END_OF_GAME" sequence="4" >
    </round>
</game>
<game id="77000001-2" starttime="20250701130200" numholecards="2" gametype="2" seats="6" realmoney="true" data="20250701|Larch|77000001|77000001-2|false" version="2.1" >
    <players dealer="6" >
        <player seat="1" nickname="Amber" balance="102.00" dealtin="true" />
        <player seat="2" nickname="Basalt" balance="100.00" dealtin="true" />
        <player seat="3" nickname="Cobalt" balance="100.00" dealtin="true" />
        <player seat="4" nickname="Hero" balance="100.00" dealtin="true" />
        <player seat="5" nickname="Ember" balance="100.00" dealtin="true" />
        <player seat="6" nickname="Flint" balance="100.00" dealtin="true" />
    </players>
    <round id="BLINDS" sequence="1" >
        <event sequence="1" type="SMALL_BLIND" player="1" amount="0.50" />
        <event sequence="2" type="BIG_BLIND" player="2" amount="1.00" />
    </round>
    <round id="PREFLOP" sequence="2" >
        <event sequence="3" type="CALL" player="3" amount="1.00" />
        <event sequence="4" type="RAISE" player="4" amount="4.00" />
        <event sequence="5" type="FOLD" player="5" />
        <event sequence="6" type="FOLD" player="6" />
        <event sequence="7" type="FOLD" player="1" />
        <event sequence="8" type="CALL" player="2" amount="3.00" />
        <event sequence="9" type="FOLD" player="3" />
        <cards type="HOLE" cards="Ah,Kh" player="4" />
    </round>
    <round id="POSTFLOP" sequence="3" >
        <event sequence="10" type="CHECK" player="2" />
        <event sequence="11" type="BET" player="4" amount="5.00" />
        <event sequence="12" type="RAISE" player="2" amount="15.00" />
        <event sequence="13" type="RAISE" player="4" amount="40.00" />
        <event sequence="14" type="FOLD" player="2" />
        <cards type="COMMUNITY" cards="Kd,7s,2c" player="-1" />
    </round>
    <round id="END_OF_FOLDED_GAME" sequence="4" >
        <winner amount="37.55" uncalled="false" potnumber="1" player="4" pottype="n" />
        <winner amount="25.00" uncalled="true" potnumber="2" player="4" pottype="n" />
    </round>
    <round id="END_OF_GAME" sequence="5" >
    </round>
</game>
<game id="77000001-3" starttime="20250701130300" numholecards="2" gametype="2" seats="6" realmoney="true" data="20250701|Larch|77000001|77000001-3|false" version="2.1" >
    <players dealer="6" >
        <player seat="1" nickname="Amber" balance="103.00" dealtin="true" />
        <player seat="2" nickname="Basalt" balance="100.00" dealtin="true" />
        <player seat="3" nickname="Cobalt" balance="100.00" dealtin="true" />
        <player seat="4" nickname="Hero" balance="100.00" dealtin="true" />
        <player seat="5" nickname="Ember" balance="100.00" dealtin="true" />
        <player seat="6" nickname="Flint" balance="100.00" dealtin="true" />
    </players>
    <round id="BLINDS" sequence="1" >
        <event sequence="1" type="SMALL_BLIND" player="1" amount="0.50" />
        <event sequence="2" type="BIG_BLIND" player="2" amount="1.00" />
    </round>
    <round id="PREFLOP" sequence="2" >
        <event sequence="3" type="FOLD" player="3" />
        <event sequence="4" type="RAISE" player="4" amount="3.00" />
        <event sequence="5" type="FOLD" player="5" />
        <event sequence="6" type="CALL" player="6" amount="3.00" />
        <event sequence="7" type="FOLD" player="1" />
        <event sequence="8" type="FOLD" player="2" />
        <cards type="HOLE" cards="Qs,Qd" player="4" />
    </round>
    <round id="POSTFLOP" sequence="3" >
        <event sequence="9" type="BET" player="4" amount="4.00" />
        <event sequence="10" type="CALL" player="6" amount="4.00" />
        <cards type="COMMUNITY" cards="Th,6c,3d" player="-1" />
    </round>
    <round id="POSTTURN" sequence="4" >
        <event sequence="11" type="CHECK" player="4" />
        <event sequence="12" type="CHECK" player="6" />
        <cards type="COMMUNITY" cards="Th,6c,3d,2s" player="-1" />
    </round>
    <round id="POSTRIVER" sequence="5" >
        <event sequence="13" type="BET" player="4" amount="10.00" />
        <event sequence="14" type="CALL" player="6" amount="10.00" />
        <cards type="COMMUNITY" cards="Th,6c,3d,2s,8h" player="-1" />
    </round>
    <round id="SHOWDOWN" sequence="6" >
        <event sequence="15" type="SHOW" player="4" />
        <event sequence="16" type="MUCK" player="6" />
        <cards type="SHOWN" cards="Qs,Qd" player="4" />
        <cards type="MUCKED" cards="Tc,Jc" player="6" />
    </round>
    <round id="END_OF_GAME" sequence="7" >
        <winner amount="33.75" uncalled="false" potnumber="1" player="4" pottype="n" />
    </round>
</game>
<game id="77000001-4" starttime="20250701130400" numholecards="2" gametype="2" seats="6" realmoney="true" data="20250701|Larch|77000001|77000001-4|false" version="2.1" >
    <players dealer="6" >
        <player seat="1" nickname="Amber" balance="104.00" dealtin="true" />
        <player seat="2" nickname="Basalt" balance="100.00" dealtin="true" />
        <player seat="3" nickname="Cobalt" balance="20.00" dealtin="true" />
        <player seat="4" nickname="Hero" balance="120.00" dealtin="true" />
        <player seat="5" nickname="Ember" balance="60.00" dealtin="true" />
        <player seat="6" nickname="Flint" balance="100.00" dealtin="true" />
    </players>
    <round id="BLINDS" sequence="1" >
        <event sequence="1" type="SMALL_BLIND" player="1" amount="0.50" />
        <event sequence="2" type="BIG_BLIND" player="2" amount="1.00" />
    </round>
    <round id="PREFLOP" sequence="2" >
        <event sequence="3" type="ALL_IN" player="3" amount="20.00" />
        <event sequence="4" type="ALL_IN" player="4" amount="120.00" />
        <event sequence="5" type="ALL_IN" player="5" amount="60.00" />
        <event sequence="6" type="FOLD" player="6" />
        <event sequence="7" type="FOLD" player="1" />
        <event sequence="8" type="FOLD" player="2" />
        <cards type="HOLE" cards="Ks,Kd" player="4" />
    </round>
    <round id="POSTFLOP" sequence="3" >
        <cards type="COMMUNITY" cards="2c,7d,Jh" player="-1" />
    </round>
    <round id="POSTTURN" sequence="4" >
        <cards type="COMMUNITY" cards="2c,7d,Jh,4c" player="-1" />
    </round>
    <round id="POSTRIVER" sequence="5" >
        <cards type="COMMUNITY" cards="2c,7d,Jh,4c,9s" player="-1" />
    </round>
    <round id="SHOWDOWN" sequence="6" >
        <event sequence="9" type="SHOW" player="3" />
        <event sequence="10" type="SHOW" player="4" />
        <event sequence="11" type="SHOW" player="5" />
        <cards type="SHOWN" cards="Ac,Ad" player="3" />
        <cards type="SHOWN" cards="Ks,Kd" player="4" />
        <cards type="SHOWN" cards="Qs,Qh" player="5" />
    </round>
    <round id="END_OF_GAME" sequence="7" >
        <winner amount="59.50" uncalled="false" potnumber="1" player="3" pottype="n" />
        <winner amount="79.00" uncalled="false" potnumber="1" player="4" pottype="n" />
        <winner amount="60.00" uncalled="true" potnumber="2" player="4" pottype="n" />
    </round>
</game>
