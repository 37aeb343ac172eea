problem_format_version: 2025-09
name: Multiples
uuid: UUID
type: scoring
limits:
  time_limit: 1  # seconds for each test
  memory: 512  # MiB
