<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
<Page imageFilename="a.png" imageWidth="600" imageHeight="800" type="title">
  <TextRegion id="a" type="paragraph" custom="readingOrder {index:0;} structure {id:7; type:Main:old\u0020news;}">
    <Coords points="1,2 30,2 30,40"/>
    <TextRegion id="b" type="drop-capital"><Coords points="1,2 5,6"/></TextRegion>
    <TextLine><Word><TextEquiv><Unicode>Dear</Unicode></TextEquiv><TextStyle fontSize="9" bold="true"/></Word></TextLine>
    <TextLine><TextEquiv index="2"><Unicode>Sin</Unicode></TextEquiv><TextEquiv index="1"><Unicode>Sir</Unicode></TextEquiv></TextLine>
    <TextEquiv><Unicode/></TextEquiv>
  </TextRegion>
  <GraphicRegion id="c" type="stamp"><Coords><Point x="7" y="8"/><Point x="3" y="9"/></Coords></GraphicRegion>
  <TableRegion id="d"><Coords points="0,50 90,70"/>
    <TextRegion id="cell"><Coords points="0,50 9,70"/><TextEquiv><Unicode>12
      lire</Unicode></TextEquiv></TextRegion>
  </TableRegion>
</Page></PcGts>