# From the project's root: docker build -f docker/Dockerfile -t cotile .
ARG BASE_IMAGE=debian:12-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages build
# Pass an npm mirror as this argument, and its certificate authority as the secret "ca".
ARG NPM_CONFIG_REGISTRY
COPY . .
RUN --mount=type=cache,id=cotile-ccache,target=/ccache --mount=type=cache,id=cotile-npm,target=/root/.npm \
    --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export NODE_EXTRA_CA_CERTS=/run/secrets/ca; fi \
    && CCACHE_DIR=/ccache scripts/build \
    && install -D --strip --target-directory=/programs build/release/bin/cotile build/release/bin/cotile-server

FROM ${BASE_IMAGE}
COPY scripts/install-packages scripts/packages.txt /tmp/scripts/
RUN /tmp/scripts/install-packages runtime \
    && apt-get clean \
    && rm -rf /tmp/scripts /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin cotile \
    && install -d -o cotile -g cotile /data /backups
COPY --from=build /programs/ /usr/local/bin/

USER 10001:10001
ENV COTILE_LISTEN=0.0.0.0:8420 COTILE_DATA=/data
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["cotile-server", "--check-health"]
# The exec form makes the server process 1, so that it hears SIGTERM and finishes its commits.
ENTRYPOINT ["cotile-server"]
