<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description><sourceImageInformation><fileName>C:\scans\a.tif</fileName></sourceImageInformation></Description>
  <Styles><TextStyle ID="big" FONTSIZE="14" FONTSTYLE="bold italics"/><TextStyle ID="small" FONTSIZE="9"/></Styles>
  <Tags>
    <OtherTag ID="LT1" LABEL="note" DESCRIPTION="line type note"/>
    <NamedEntityTag ID="NE" LABEL="Bari"/>
    <OtherTag ID="BT1" LABEL="date"/>
  </Tags>
  <Layout><Page WIDTH="600" HEIGHT="800" PAGECLASS="letter">
    <TopMargin><TextBlock ID="a" HPOS="1" VPOS="2.5" WIDTH="30" HEIGHT="4" TAGREFS='NE BT1' STYLEREFS="small">
      <TextLine><String CONTENT="3"/><SP/><String CONTENT="Novem" STYLEREFS="big"/><HYP CONTENT="¬"/></TextLine>
      <TextLine><String CONTENT="ber"/></TextLine>
    </TextBlock></TopMargin>
    <PrintSpace><ComposedBlock ID="story">
      <TextBlock ID="b"><Shape><Polygon POINTS="10,20 50,22 12,60"/></Shape></TextBlock>
      <GraphicalElement ID="c" HPOS="5" VPOS="5" WIDTH="1" HEIGHT="90" />
    </ComposedBlock><TextBlock ID="eSc_dummyblock_"/></PrintSpace>
  </Page></Layout>
</alto>