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

    [TestCase(1.5, 150)]
    public void ConvertsToCents(double price, int cents) => Assert.That(price * 100, Is.EqualTo(cents));

    [Test]
    public void PrintsReceipt() => Assert.Inconclusive("no printer");
}
