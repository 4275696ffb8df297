# readout as a container. compose.yaml runs it, and docs/guides/install.md says how.
ARG BASE=docker.io/library/debian:trixie

FROM ${BASE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
WORKDIR /src
COPY . .
RUN make deb

FROM ${BASE}
COPY --from=build /src/.build/readout_*.deb /tmp/
# The package would choose any free number for its user, but a volume outlasts the image. The settings move into the
# volume at the first start, so those in /etc are only a pattern, for whichever user the container runs as.
RUN useradd --uid 1000 --user-group --home-dir /var/lib/readout readout \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        /tmp/readout_*.deb ca-certificates curl tini \
    && rm -r /tmp/readout_*.deb /var/lib/apt/lists/* /var/lib/readout/readout.toml \
    && chmod 644 /etc/readout/readout.toml
COPY tools/package/start-container /usr/lib/readout/

# Swift's threads ask for a higher priority, and would log each refusal, which does no harm.
ENV LANG=C.UTF-8 LIBDISPATCH_LOG=NO
USER 1000:1000
VOLUME /var/lib/readout
WORKDIR /var/lib/readout
EXPOSE 8080
# The first start after an upgrade may derive every record again.
HEALTHCHECK --interval=1m --start-period=30m \
    CMD readout status --json | grep '"running":true' | grep --quiet '"troubles":\[\]'
# tini passes signals on, and clears up after hooks.
ENTRYPOINT ["tini", "--"]
CMD ["sh", "/usr/lib/readout/start-container"]
