namespace Billing.Models;

public enum PayoutState { Pending, Sent, Returned }

public class Payout
{
    public decimal Amount { get; init; }
    public string Currency { get; init; } = "EUR";
    public PayoutState State { get; set; }
}
