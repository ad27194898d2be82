<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
<Styles><TextStyle ID="big" FONTSIZE="14"/></Styles>
<Tags>
  <OtherTag ID="BT1" LABEL="Main" DESCRIPTION="block type Main"/>
  <OtherTag ID="LT1" LABEL="Heading" DESCRIPTION="line type Heading"/>
</Tags>
<Layout><Page WIDTH="600" HEIGHT="800">
  <TextBlock ID="b" TAGREFS="BT1" STYLEREFS="big" HPOS="10" VPOS="10" WIDTH="90" HEIGHT="60">
    <Shape><Polygon POINTS="10 10 100 10 50 70"/></Shape>
    <TextLine ID="l1" TAGREFS="LT1" BASELINE="10 28 100 26">
      <Shape><Polygon POINTS="10 12 100 10 100 30 10 30"/></Shape><String CONTENT="Of ships"/></TextLine>
    <TextLine ID="l2" HPOS="10" VPOS="30" WIDTH="90" HEIGHT="20" BASELINE="48">
      <String CONTENT="and"/><SP/><String CONTENT="seal"/><HYP CONTENT="-"/></TextLine>
  </TextBlock>
</Page></Layout></alto>
