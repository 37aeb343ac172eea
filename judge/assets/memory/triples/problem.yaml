problem_format_version: 2025-09
name: Triples
uuid: UUID
type: [scoring, interactive]
limits:
  time_limit: 1  # seconds for each test
  memory: 512  # MiB
