<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
<Page imageWidth="600" imageHeight="800">
  <Border><Coords points="0,0 9,9"/></Border>
  <Relations>
    <Relation id="link1" type="join"><SourceRegionRef regionRef="a"/><TargetRegionRef regionRef="b"/></Relation>
  </Relations>
  <TextRegion id="a"><Coords points="0,0 9,9"/></TextRegion>
  <TextRegion id="b"><Coords points="0,0 9,9"/><TextLine id="l"><Coords points="0,0 9,9"/></TextLine></TextRegion>
</Page></PcGts>
