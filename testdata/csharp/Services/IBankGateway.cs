namespace Billing.Services;

public interface IBankGateway
{
    Task Transfer(decimal euros);
}
