using System;
using NUnit.Framework;

namespace Shop.Tests {
  [TestFixture]
  public class CartTests {
    [Test] public void StartsEmpty() {}

    [TestCase(1.5, 150)]
    [TestCase(1.99, 200)]
    public void ConvertsToCents(double price, int cents) {
      Assert.AreEqual(cents, (int)Math.Round(price * 100));
    }

    [Test] public void LoadsSavedCart() {
      throw new InvalidOperationException("no such cart");
    }

    [Test, Ignore("no gift service")] public void WrapsGifts() {}
  }
}
