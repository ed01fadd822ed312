"""The facts for `shared/centroids.md.j2`, which works each centroid out."""

from collections.abc import Iterable

from quizgen.authoring import Cluster, Points, centre


def worked_centroids(scenario: Points, clusters: Iterable[Cluster]) -> list[dict[str, object]]:
    return [
        {
            "cluster": cluster,
            "columns": list(zip(*(scenario.points[label] for label in cluster), strict=True)),
            "centre": centre(scenario, cluster),
        }
        for cluster in clusters
    ]
