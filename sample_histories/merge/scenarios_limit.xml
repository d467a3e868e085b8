<description type="Holdem" stakes="Limit $1/$2" version="2.1" />
<game id="77000003-6" starttime="20250701130600" numholecards="2" gametype="2" seats="2" realmoney="true" data="20250701|Alder|77000003|77000003-6|false" version="2.1" >
    <players dealer="2" >
        <player seat="1" nickname="Amber" balance="106.00" dealtin="true" />
        <player seat="2" nickname="Hero" balance="40.00" dealtin="true" />
    </players>
    <round id="BLINDS" sequence="1" >
        <event sequence="1" type="SMALL_BLIND" player="2" amount="0.50" />
        <event sequence="2" type="BIG_BLIND" player="1" amount="1.00" />
    </round>
    <round id="PREFLOP" sequence="2" >
        <event sequence="3" type="RAISE" player="2" amount="2.00" />
        <event sequence="4" type="CALL" player="1" amount="1.00" />
        <cards type="HOLE" cards="9c,8c" player="2" />
    </round>
    <round id="POSTFLOP" sequence="3" >
        <event sequence="5" type="CHECK" player="1" />
        <event sequence="6" type="BET" player="2" amount="1.00" />
        <event sequence="7" type="CALL" player="1" amount="1.00" />
        <cards type="COMMUNITY" cards="As,5d,4h" player="-1" />
    </round>
    <round id="POSTTURN" sequence="4" >
        <event sequence="8" type="BET" player="1" amount="2.00" />
        <event sequence="9" type="FOLD" player="2" />
        <cards type="COMMUNITY" cards="As,5d,4h,Js" player="-1" />
    </round>
    <round id="END_OF_FOLDED_GAME" sequence="5" >
        <winner amount="5.75" uncalled="false" potnumber="1" player="1" pottype="n" />
        <winner amount="2.00" uncalled="true" potnumber="2" player="1" pottype="n" />
    </round>
    <round id="END_OF_GAME" sequence="6" >
    </round>
</game>
