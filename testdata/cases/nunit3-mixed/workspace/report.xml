<?xml version="1.0" encoding="utf-8"?>
<test-run result="Failed">
  <test-suite type="TestFixture" fullname="Shop.Tests.CartTests" result="Failed" site="Child">
    <failure><message><![CDATA[One or more child tests had errors]]></message></failure>
    <test-case name="StartsEmpty" fullname="Shop.Tests.CartTests.StartsEmpty" classname="Shop.Tests.CartTests" result="Passed" duration="0.004" />
    <test-case name="AddsPrices" fullname="Shop.Tests.CartTests.AddsPrices" classname="Shop.Tests.CartTests" result="Failed" duration="1.25">
      <failure><message><![CDATA[  Expected: 30
  But was:  20]]></message><stack-trace><![CDATA[   at Shop.Tests.CartTests.AddsPrices() in D:\a\shop\shop\Shop.Tests\CartTests.cs:line 5]]></stack-trace></failure>
      <assertions><assertion result="Failed"><message><![CDATA[  Expected: 30]]></message></assertion></assertions>
    </test-case>
    <test-case name="WrapsGifts" fullname="Shop.Tests.CartTests.WrapsGifts" classname="Shop.Tests.CartTests" result="Skipped" label="Ignored" />
  </test-suite>
</test-run>
