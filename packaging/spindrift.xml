<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-spindrift-scene">
    <comment>Spindrift scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="spindrift"/>
    <glob pattern="*.spin"/>
    <magic priority="60">
      <match type="string" value="&quot;spindrift&quot;:" offset="0:64"/>
    </magic>
  </mime-type>
</mime-info>
