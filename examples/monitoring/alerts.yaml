# List this under rule_files in prometheus.yml, and scrape each node as the job "match3".
groups:
  - name: match3
    rules:
      - alert: Match3Down
        expr: up{job="match3"} == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} does not answer."}
      - alert: Match3StorageFailing
        expr: sum by (instance) (rate(match3_refusals_total{code=~"storage_unavailable|outcome_unknown"}[2m])) > 0
        for: 3m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot use its database, or meets games of a newer release."}
      - alert: Match3Overloaded
        expr: sum by (instance) (rate(match3_refusals_total{code="overloaded"}[5m])) / sum by (instance) (rate(match3_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} turns away over 1% of its requests."}
      - alert: Match3DamageOrBug
        expr: sum by (instance, code) (increase(match3_refusals_total{code=~"game_damaged|internal"}[15m])) > 0
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} has answered {{ $labels.code }}. Its log has the cause."}
      - alert: Match3SlowSwaps
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(match3_request_seconds_bucket{route="/games/{id}/swap"}[5m]))) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "One swap in a hundred takes over 250 ms on {{ $labels.instance }}."}
      - alert: Match3CacheTooSmall
        expr: sum by (instance) (rate(match3_loads_total[10m])) > 10 + 0.5 * sum by (instance) (rate(match3_requests_total{route="/games/{id}/swap"}[10m]))
        for: 30m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} loads a game for most swaps. Raise MATCH3_CACHE_SIZE."}
      - alert: Match3UpgradeUnfinished
        expr: max(match3_upgrading) == 1
        for: 1d
        labels: {severity: ticket}
        annotations: {summary: "No game is being packed. Once the old nodes are gone, run match3 migrate --finish."}
