FROM python:3.11.13-slim-bookworm

# Names in Chinese, Japanese and Korean, and emoji in names.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-symbola \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY analytics /src/analytics
COPY bot /src/bot
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -rf /src \
    && useradd --create-home --uid 10001 guesswork \
    && install --directory --owner guesswork --mode 700 /data

USER guesswork
# Builds matplotlib's font list now, not at each start.
RUN python -c "import matplotlib.font_manager"

ENV GUESSWORK_DATABASE=/data/guesswork.db
WORKDIR /data
VOLUME /data
ENTRYPOINT ["guesswork"]
CMD ["run"]
