<description type="Omaha H/L8" stakes="Pot Limit ($0.50/$1)" version="2.1" />
<game id="77000002-5" starttime="20250701130500" numholecards="4" gametype="35" seats="6" realmoney="true" data="20250701|Rowan|77000002|77000002-5|false" version="2.1" >
    <players dealer="3" >
        <player seat="1" nickname="Amber" balance="105.00" dealtin="true" />
        <player seat="2" nickname="Hero" balance="100.00" dealtin="true" />
        <player seat="3" nickname="Cobalt" balance="100.00" dealtin="true" />
    </players>
    <round id="BLINDS" sequence="1" >
        <event sequence="1" type="SMALL_BLIND" player="1" amount="0.50" />
        <event sequence="2" type="BIG_BLIND" player="2" amount="1.00" />
    </round>
    <round id="PREFLOP" sequence="2" >
        <event sequence="3" type="RAISE" player="3" amount="3.00" />
        <event sequence="4" type="FOLD" player="1" />
        <event sequence="5" type="CALL" player="2" amount="2.00" />
        <cards type="HOLE" cards="Ac,2d,9s,Jd" player="2" />
    </round>
    <round id="POSTFLOP" sequence="3" >
        <event sequence="6" type="CHECK" player="2" />
        <event sequence="7" type="BET" player="3" amount="5.00" />
        <event sequence="8" type="CALL" player="2" amount="5.00" />
        <cards type="COMMUNITY" cards="Kh,7c,4s" player="-1" />
    </round>
    <round id="POSTTURN" sequence="4" >
        <event sequence="9" type="CHECK" player="2" />
        <event sequence="10" type="CHECK" player="3" />
        <cards type="COMMUNITY" cards="Kh,7c,4s,8d" player="-1" />
    </round>
    <round id="POSTRIVER" sequence="5" >
        <event sequence="11" type="CHECK" player="2" />
        <event sequence="12" type="CHECK" player="3" />
        <cards type="COMMUNITY" cards="Kh,7c,4s,8d,Qc" player="-1" />
    </round>
    <round id="SHOWDOWN" sequence="6" >
        <event sequence="13" type="SHOW" player="2" />
        <event sequence="14" type="SHOW" player="3" />
        <cards type="SHOWN" cards="Ac,2d,9s,Jd" player="2" />
        <cards type="SHOWN" cards="Ks,Kc,Td,9h" player="3" />
    </round>
    <round id="END_OF_GAME" sequence="7" >
        <winner amount="7.85" uncalled="false" potnumber="1" player="2" pottype="l" />
        <winner amount="7.85" uncalled="false" potnumber="1" player="3" pottype="h" />
    </round>
</game>
