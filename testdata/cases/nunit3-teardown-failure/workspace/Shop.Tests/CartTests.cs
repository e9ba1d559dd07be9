using NUnit.Framework;

namespace Shop.Tests;

public class CartTests
{
    [Test]
    public void AddsPrices() => Assert.That(10 + 10, Is.EqualTo(30));

    [Test]
    public void StartsEmpty() => Assert.That(new int[0], Is.Empty);

    [Test, Ignore("no paper")]
    public void WrapsGifts() { }

    [OneTimeTearDown]
    public void CloseTill() => throw new System.IO.IOException("the till is stuck");
}
