<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black" backgroundcolor="white">
<title>Flag</title>
<color name="white" char=".">ffffff</color>
<color name="black" char="#">000000</color>
<color name="r" char="r">cc0000</color>
<clues type="columns">
<line><count>2</count></line>
<line><count color="r">1</count></line>
<line><count color="r">1</count></line>
</clues>
<clues type="rows">
<line><count>1</count><count color="r">2</count></line>
<line><count>1</count></line>
</clues>
</puzzle>
</puzzleset>
