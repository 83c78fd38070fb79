import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { App } from "./shell/app.js";

createRoot(document.body.appendChild(document.createElement("div"))).render(<App />);
