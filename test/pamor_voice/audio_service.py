"""The G1's audio service, on the SDK's own server classes. It prints each call as a line of JSON."""

import json
import signal
import sys
import time

from unitree_sdk2py.core.channel import ChannelFactoryInitialize
from unitree_sdk2py.g1.audio.g1_audio_api import AUDIO_SERVICE_NAME
from unitree_sdk2py.rpc.server_base import ServerBase

from pamor_tracker.unitree import rpc
from pamor_tracker.unitree.dds import check_type_ids


class AudioService(ServerBase):
    has_been_slow = False

    def start(self):
        self._SetServerRequestHandler(self.answer)
        self._Start(False)

    def answer(self, request):
        call = {"api": request.header.identity.api_id, "pcm": bytes(request.binary).hex()}
        print(json.dumps(call | json.loads(request.parameter)), flush=True)
        if not self.has_been_slow:  # a robot under load answers late now and then
            self.has_been_slow = True
            time.sleep(0.7)
        self._SendResponse(rpc.response(request, ""))


check_type_ids()
ChannelFactoryInitialize(int(sys.argv[1]), "lo")
service = AudioService(AUDIO_SERVICE_NAME)
service.start()
signal.pause()
