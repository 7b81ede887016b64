using Billing.Models;
using Billing.Services;
using Microsoft.AspNetCore.Mvc;

namespace Billing.Controllers;

[ApiController, Route("payouts")]
public class PayoutsController : ControllerBase
{
    private readonly PayoutService _service;

    public PayoutsController(PayoutService service) => _service = service;

    [HttpPost]
    public async Task<IActionResult> Post(Payout payout)
    {
        await _service.Send(payout);
        return Accepted();
    }
}
