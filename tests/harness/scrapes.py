from prometheus_client.parser import text_string_to_metric_families


def metric(api, name, **labels):
    """The sum of a metric's series that have these labels."""
    return sum(
        sample.value
        for family in text_string_to_metric_families(api.get("/metrics").text)
        for sample in family.samples
        if sample.name == f"knockhouse_{name}" and labels.items() <= sample.labels.items()
    )
