using System;

namespace Shop.Tests;

public class CartTests
{
    public void AddsPrices() => throw new InvalidOperationException("expected 30, got 20");

    [Rows("1.5", "café")]
    public void Rounds(string price) { }

    [Skip]
    public void WrapsGifts() { }

    public void Pays()
    {
        // Results leave the host in batches.
        System.Threading.Thread.Sleep(3000);
        Environment.FailFast("the till is on fire");
    }
}
