name: invoices
auth:
  billing:
    type: oauth2
    config:
      token_url: https://login.example.com/token
      client_id: sluice
      client_secret: ${env:CLIENT_SECRET}
source:
  type: sqs
  config:
    queue_url: https://sqs.example.com/111122223333/invoices
    idle_timeout_secs: 15
    include_metadata: true
sink:
  type: http
  config:
    url: https://billing.example.com/invoices
    auth:
      ref: billing
    batch_mode:
      type: Array
    batch_size: 250
    max_retries: 3
dlq:
  sink: { type: jsonl, config: { path: dead.jsonl } }
  max_failures_total: 20
resilience:
  circuit_breaker: { consecutive_failures: 4, cooldown_secs: 30 }
observability: { prometheus: { listen: "127.0.0.1:9464" } }
