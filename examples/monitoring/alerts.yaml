# List this under rule_files in prometheus.yml, and scrape each node as the job "match3".
# On a server with keys, scrape MATCH3_METRICS_LISTEN, or give the job an audit key under authorization.
groups:
  - name: match3
    rules:
      - alert: Match3Down
        # A node that leaves service discovery has no series at all.
        expr: up{job="match3"} == 0 or absent(up{job="match3"})
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ if $labels.instance }}{{ $labels.instance }} does not answer.{{ else }}No node is being scraped.{{ end }}"}
      - alert: Match3StorageFailing
        expr: sum by (instance) (rate(match3_refusals_total{code=~"storage_unavailable|outcome_unknown"}[2m])) > 0
        for: 3m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot use its database."}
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
        # With `unless`, it also fires on a node that has had only reads, and so has no series of changes.
        expr: >-
          sum by (instance) (rate(match3_loads_total[10m])) > 10
          unless sum by (instance) (rate(match3_loads_total[10m])) <= 10 + 0.5 * sum by (instance) (rate(match3_requests_total{method="POST"}[10m]))
        for: 30m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} loads a game for most moves. Raise MATCH3_CACHE_SIZE."}
      - alert: Match3PackingBehind
        # A backlog that shrinks, as after an upgrade, needs nobody.
        expr: max(match3_packing_backlog_seconds) > 600 and max(match3_packing_backlog_seconds) >= max(match3_packing_backlog_seconds offset 15m)
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "Packing is over ten minutes behind and is not catching up, so ended games take several times their room."}
