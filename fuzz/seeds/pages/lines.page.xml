<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
<Metadata><Creator>Transkribus</Creator></Metadata>
<Page imageWidth="600" imageHeight="800">
  <TextRegion id="b" custom="structure {type:Main;}"><Coords points="10,10 100,10 50,70"/>
    <TextLine id="l2" custom="readingOrder {index:1;}"><Coords points="10,30 100,30 100,50 10,50"/>
      <Baseline points="10,48 100,48"/><Word id="w"><TextEquiv><Unicode>and seal-</Unicode></TextEquiv></Word></TextLine>
    <TextLine id="l1" custom="readingOrder {index:0;} structure {type:Heading;}"><Coords points="10,12 100,10 100,30 10,30"/>
      <Baseline points="10,28 100,26"/><TextEquiv><Unicode>Of ships</Unicode></TextEquiv></TextLine>
    <TextStyle fontSize="14"/>
  </TextRegion>
</Page></PcGts>
