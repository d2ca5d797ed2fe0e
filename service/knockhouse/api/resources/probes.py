"""For load balancers and monitoring."""

from typing import Annotated, Literal

from knockhouse.api.access import OPEN
from knockhouse.api.house import house
from knockhouse.api.routes import Routes
from knockhouse.base.values import Value, doc
from knockhouse.runtime import metrics

routes = Routes("operations", "For load balancers and monitoring.", prefix="")


class Health(Value, frozen=True):
    """A passed check."""

    status: Annotated[Literal["ok"], doc("A failed check is a problem reply instead.")] = "ok"


@routes.operation(
    "GET",
    "/healthz",
    id="checkHealth",
    access=OPEN,
    strict_query=False,
    reply=Health,
    replies_with="The process serves.",
)
def check_health() -> Health:
    """Check that this process serves

    This is the one for load balancers: it does not touch Redis, so an outage there takes no
    calculator out of service.
    """
    return Health()


@routes.operation(
    "GET",
    "/readyz",
    id="checkReadiness",
    access=OPEN,
    strict_query=False,
    reply=Health,
    replies_with="Redis can store a move.",
    refusals=["store_unavailable"],
)
def check_readiness() -> Health:
    """Check that Redis can store a move

    For start-up and monitoring.
    """
    house().store.check_ready()
    return Health()


@routes.operation(
    "GET",
    "/metrics",
    id="getMetrics",
    access=OPEN,
    strict_query=False,
    reply=str,
    media_type=metrics.CONTENT_TYPE,
    replies_with="Prometheus's text format.",
)
def get_metrics() -> bytes:
    """Read this replica's metrics

    They are added up across its workers.
    """
    return metrics.exposition()
