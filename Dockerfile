FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --uid 10001 dicehall \
    && install -d -o dicehall /data \
    && ln -s /data /var/lib/dicehall

USER 10001
WORKDIR /data
VOLUME /data
# This makes /data/dicehall.db the default. Naming it would tell the bot that /data lasts, also on a
# platform that wipes it.
ENV XDG_DATA_HOME=/var/lib DICEHALL_MONITOR_PORT=9100

HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$DICEHALL_MONITOR_PORT/healthz')"

ENTRYPOINT ["dicehall"]
