services:
  guesswork:
    build: .
    env_file: .env
    environment:
      # Discord resets a token after 1,000 logins in a day, so a start that fails must not be retried quickly.
      GUESSWORK_FAILURE_PAUSE: "120"
    init: true
    restart: unless-stopped
    volumes:
      - data:/data

volumes:
  data:
