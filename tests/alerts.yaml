# promtool test rules tests/alerts.yaml
rule_files: [../examples/monitoring/alerts.yaml]

tests:
  - name: one node stops answering
    interval: 1m
    input_series:
      - {series: 'up{job="match3", instance="a"}', values: 1x4 0x10}
      - {series: 'up{job="match3", instance="b"}', values: 1x15}
    alert_rule_test:
      - {eval_time: 6m, alertname: Match3Down}
      - eval_time: 8m
        alertname: Match3Down
        exp_alerts:
          - exp_labels: {severity: page, job: match3, instance: a}
            exp_annotations: {summary: a does not answer.}

  - name: every target vanishes
    interval: 1m
    input_series:
      - {series: 'up{job="match3", instance="a"}', values: 1x4 stale}
      - {series: 'up{job="other", instance="b"}', values: 1x15}
    alert_rule_test:
      - {eval_time: 4m, alertname: Match3Down}
      - eval_time: 8m
        alertname: Match3Down
        exp_alerts:
          - exp_labels: {severity: page, job: match3}
            exp_annotations: {summary: No node is being scraped.}

  - name: the cache is too small, with or without swaps
    interval: 1m
    input_series:
      - {series: 'match3_loads_total{instance="reads"}', values: 0+6000x60}
      - {series: 'match3_loads_total{instance="swaps"}', values: 0+6000x60}
      - {series: 'match3_requests_total{instance="swaps", method="POST", route="/games/{id}/swap"}', values: 0+6000x60}
      - {series: 'match3_loads_total{instance="busy"}', values: 0+6000x60}
      - {series: 'match3_requests_total{instance="busy", method="POST", route="/games/{id}/tap"}', values: 0+60000x60}
      - {series: 'match3_loads_total{instance="quiet"}', values: 0+60x60}
    alert_rule_test:
      - eval_time: 50m
        alertname: Match3CacheTooSmall
        exp_alerts:
          - exp_labels: {severity: ticket, instance: reads}
            exp_annotations: {summary: reads loads a game for most moves. Raise MATCH3_CACHE_SIZE.}
          - exp_labels: {severity: ticket, instance: swaps}
            exp_annotations: {summary: swaps loads a game for most moves. Raise MATCH3_CACHE_SIZE.}

  - name: one node is failing, and the other is well
    interval: 1m
    input_series:
      - {series: 'match3_requests_total{instance="ill"}', values: 0+1000x30}
      - {series: 'match3_refusals_total{instance="ill", code="overloaded"}', values: 0+20x30}
      - {series: 'match3_refusals_total{instance="ill", code="storage_unavailable"}', values: 0+5x30}
      - {series: 'match3_refusals_total{instance="ill", code="game_damaged"}', values: 0x14 1x15}
      - {series: 'match3_request_seconds_bucket{instance="ill", route="/games/{id}/swap", le="0.128"}', values: 0+90x30}
      - {series: 'match3_request_seconds_bucket{instance="ill", route="/games/{id}/swap", le="0.512"}', values: 0+100x30}
      - {series: 'match3_request_seconds_bucket{instance="ill", route="/games/{id}/swap", le="+Inf"}', values: 0+100x30}
      - {series: 'match3_requests_total{instance="well"}', values: 0+1000x30}
      - {series: 'match3_refusals_total{instance="well", code="overloaded"}', values: 0+5x30}
      - {series: 'match3_refusals_total{instance="well", code="storage_unavailable"}', values: 3x30}
      - {series: 'match3_refusals_total{instance="well", code="no_match"}', values: 0+50x30}
      - {series: 'match3_request_seconds_bucket{instance="well", route="/games/{id}/swap", le="0.128"}', values: 0+100x30}
      - {series: 'match3_request_seconds_bucket{instance="well", route="/games/{id}/swap", le="+Inf"}', values: 0+100x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: Match3Overloaded
        exp_alerts:
          - exp_labels: {severity: page, instance: ill}
            exp_annotations: {summary: ill turns away over 1% of its requests.}
      - eval_time: 20m
        alertname: Match3StorageFailing
        exp_alerts:
          - exp_labels: {severity: page, instance: ill}
            exp_annotations: {summary: ill cannot use its database.}
      - eval_time: 20m
        alertname: Match3DamageOrBug
        exp_alerts:
          - exp_labels: {severity: ticket, instance: ill, code: game_damaged}
            exp_annotations: {summary: ill has answered game_damaged. Its log has the cause.}
      - eval_time: 20m
        alertname: Match3SlowSwaps
        exp_alerts:
          - exp_labels: {severity: ticket, instance: ill}
            exp_annotations: {summary: One swap in a hundred takes over 250 ms on ill.}

  - name: packing falls behind, and then catches up
    interval: 1m
    input_series:
      - {series: 'match3_packing_backlog_seconds{instance="a"}', values: 0+60x60 3570-30x60}
    alert_rule_test:
      - {eval_time: 20m, alertname: Match3PackingBehind}
      - eval_time: 40m
        alertname: Match3PackingBehind
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "Packing is over ten minutes behind and is not catching up, so ended games take several times their room."}
      - {eval_time: 90m, alertname: Match3PackingBehind}
