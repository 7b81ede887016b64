using Billing.Services;

namespace Billing.Tests.Fakes;

public class PayoutService
{
    public int Calls { get; set; }
}

public class FakeBank : IBankGateway
{
    public decimal Moved { get; private set; }

    public Task Transfer(decimal euros)
    {
        Moved += euros;
        return Task.CompletedTask;
    }
}
