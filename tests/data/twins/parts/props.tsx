<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="16" tileheight="16" tilecount="3" columns="0" objectalignment="bottom">
 <tileoffset x="1" y="-1"/>
 <tile id="0">
  <image source="torch.png" width="16" height="16"/>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
 <tile id="1">
  <image source="flame.png" width="16" height="16"/>
  <objectgroup>
   <object id="1" x="2" y="2" width="4" height="4"/>
   <object id="2" x="0" y="0" width="12" height="12">
    <properties>
     <property name="solid" type="bool" value="false"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="Wall">
  <image source="hut.png" width="8" height="12"/>
 </tile>
</tileset>
