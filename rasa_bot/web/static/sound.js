// The browser's microphone and loudspeaker.
export class Sound {
  context = new AudioContext();
  playing = null;
  stream = null;

  async openMicrophone(onChunk, onLost) {
    // Noise suppression eats quiet word endings, which are just where the grammar is.
    const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
    this.stream = await navigator.mediaDevices.getUserMedia({ audio });
    this.stream.getAudioTracks()[0].onended = onLost;
    await this.context.audioWorklet.addModule("/static/capture.js");
    const capture = new AudioWorkletNode(this.context, "capture", { numberOfOutputs: 0 });
    capture.port.onmessage = (event) => onChunk(event.data);
    this.context.createMediaStreamSource(this.stream).connect(capture);
  }

  closeMicrophone() {
    this.stream?.getTracks().forEach((track) => track.stop());
    this.stream = null;
  }

  // Resolves to true once the sound has been heard, or to false if another took its place.
  async play(wav) {
    this.stop();
    const source = (this.playing = this.context.createBufferSource());
    source.buffer = await this.context.decodeAudioData(wav.slice(0));
    if (this.playing === source && this.context.state === "running") {
      source.connect(this.context.destination);
      source.start();
      await new Promise((resolve) => (source.onended = resolve));
    }
    return this.playing === source;
  }

  stop() {
    const source = this.playing;
    this.playing = null;
    if (source?.onended) source.stop();
  }
}
