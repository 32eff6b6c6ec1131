# From the project's root: docker build -f deploy/Dockerfile -t rolepoint .
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/rolepoint && /opt/rolepoint/bin/pip install --no-cache-dir '/source[postgres]'

FROM python:3.12-slim
COPY --from=build /opt/rolepoint /opt/rolepoint
RUN useradd --uid 10001 rolepoint && install -d -o rolepoint -m 700 /data
# XDG_DATA_HOME puts the default database at /data/rolepoint/rolepoint.db.
ENV PATH=/opt/rolepoint/bin:$PATH XDG_DATA_HOME=/data HEALTH_PORT=8080
USER rolepoint
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=2m CMD python -c "import urllib.request as u; u.urlopen('http://127.0.0.1:$HEALTH_PORT/health')"
ENTRYPOINT ["rolepoint"]
CMD ["run"]
